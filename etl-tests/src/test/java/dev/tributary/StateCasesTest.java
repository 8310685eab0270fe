package dev.tributary;

/** Runs this module's cases, which take several runs, and most of them a database. */
class StateCasesTest extends CasesTest {}
