LDLIBS = -lsnappy
main: main.c
