app: main.c utils.c
	$(CC) $^ -o $@
