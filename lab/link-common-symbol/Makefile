main: main.o log.o
main.o log.o: log.h
