TORCH := $(shell python -c 'import sys; print(sys.base_prefix)')
CXXFLAGS = -std=c++20 -D_GLIBCXX_USE_CXX11_ABI=0 -I$(TORCH)/include
device: device.cpp
	$(CXX) $(CXXFLAGS) $< -o $@ -L$(TORCH)/lib -lc10 -Wl,--allow-shlib-undefined
