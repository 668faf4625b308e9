CXXFLAGS = -I$(CUDA_HOME)/include
conv.o: conv.cpp
