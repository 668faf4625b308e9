CXXFLAGS = -I$(CUDA_HOME)/include
scale.o: scale.cpp
