package dev.tributary.component.jdbc;

import java.io.Serializable;

/** The rows of a table whose key is from {@code least} to {@code most}: how many there are, and how many come before. */
record KeyRange(long least, long most, long rows, long rowsBefore) implements Serializable {}
