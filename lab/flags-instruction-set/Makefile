add.o: add.c
