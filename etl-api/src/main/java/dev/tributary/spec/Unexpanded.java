package dev.tributary.spec;

/** An attribute as it was written, for an element that expands it later or not at all. */
public record Unexpanded(String text) {}
