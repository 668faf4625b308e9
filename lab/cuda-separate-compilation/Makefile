main: main.cu twice.cu
	nvcc $^ -o $@
