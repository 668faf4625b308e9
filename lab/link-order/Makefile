app: main.o libpart.a
	$(CC) -L. -lpart main.o -o $@
libpart.a: part.o
	$(AR) rcs $@ $^
