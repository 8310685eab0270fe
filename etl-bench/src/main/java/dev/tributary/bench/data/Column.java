package dev.tributary.bench.data;

/** A column of a generated file. Tributary and DuckDB both understand {@code type} as it is spelt. */
public record Column(String name, String type) {}
