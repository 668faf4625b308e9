app: main.c
	-rm stale.o
	-$(CC) -c optional.c
	$(CC) $< -o $@
