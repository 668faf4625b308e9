relu.o: relu.cu
	nvcc -c $< -o $@
