int fatal_code;
