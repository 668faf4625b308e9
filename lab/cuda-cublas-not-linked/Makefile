blas: blas.cpp
	$(CXX) -I$(CUDA_HOME)/include $< -o $@
