id.o: id.cpp
