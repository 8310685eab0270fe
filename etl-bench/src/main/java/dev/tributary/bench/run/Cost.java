package dev.tributary.bench.run;

/** What one process took. The megabytes are its peak in physical memory, and 0 where the system does not tell. */
record Cost(double seconds, double megabytes) {}
