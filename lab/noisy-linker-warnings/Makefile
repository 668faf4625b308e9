LDFLAGS = -static
main: main.c
