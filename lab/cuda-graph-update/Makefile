CXXFLAGS = -I$(CUDA_HOME)/include
graph.o: graph.cpp
