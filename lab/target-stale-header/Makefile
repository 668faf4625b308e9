CFLAGS = -MMD
app: main.o
	$(CC) $^ -o $@
-include main.d
