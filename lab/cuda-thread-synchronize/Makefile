CXXFLAGS = -I$(CUDA_HOME)/include
wait.o: wait.cpp
