OBJECTS = a.o b.o c.o d.o
all: $(OBJECTS)
$(OBJECTS): tree.cpp
	$(CXX) -c $< -o $@
