// gencode check
#pragma once

#include "check/report.hpp"

namespace gencode {

// Prints the report on the files and folders <names>, and returns the exit status.
int check_command(const Facts &facts, const Words &names, const Inquiry &inquiry, bool wants_json);

} // namespace gencode
