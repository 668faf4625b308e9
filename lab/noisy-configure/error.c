int error_code;
