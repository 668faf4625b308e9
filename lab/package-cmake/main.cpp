#include <pugixml.hpp>
int main() { pugi::xml_document document; }
