#pragma once

/* The ways in which the rules count complexity. The second is with `flat_switch`. */
typedef enum { CHARGE_CYCLOMATIC, CHARGE_FLAT_CYCLOMATIC, CHARGE_COGNITIVE, CHARGE_COUNT } Charge;
