CXXFLAGS = -I$(CUDA_HOME)/include
version.o: version.cpp
