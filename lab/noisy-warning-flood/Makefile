OBJECTS = a.o b.o c.o d.o
all: $(OBJECTS)
$(OBJECTS): flood.c
	$(CC) -Wall -Wextra -c $< -o $@
