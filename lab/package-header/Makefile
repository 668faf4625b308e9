LDLIBS = -lpopt
main: main.c
