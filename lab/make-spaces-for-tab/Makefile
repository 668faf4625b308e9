app: main.c
    $(CC) $< -o $@
