main: main.c
