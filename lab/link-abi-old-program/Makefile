app: main.cpp
	$(CXX) -D_GLIBCXX_USE_CXX11_ABI=0 $< -L. -lgreet -o $@
