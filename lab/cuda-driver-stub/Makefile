init: init.cpp
	$(CXX) -I$(CUDA_HOME)/include $< -o $@ -lcuda
