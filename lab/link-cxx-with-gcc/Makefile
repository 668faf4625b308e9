main: main.o
