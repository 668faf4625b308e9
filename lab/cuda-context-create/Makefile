CXXFLAGS = -I$(CUDA_HOME)/include
context.o: context.cpp
