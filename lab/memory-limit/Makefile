tree.o: tree.cpp
