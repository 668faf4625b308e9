# Everything that builds buildwhy, without root. See docs/install.md.
name: buildwhy
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - fmt
  - icu
  - libarchive
  - nlohmann_json
  - re2
  - spdlog>=1.12
  - tomlplusplus
  - xxhash
  - zlib
