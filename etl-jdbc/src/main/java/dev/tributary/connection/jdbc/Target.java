package dev.tributary.connection.jdbc;

import dev.tributary.data.Type;

/** A column that is written, and the type in which its values are sent. */
public record Target(DbColumn column, Type type) {}
