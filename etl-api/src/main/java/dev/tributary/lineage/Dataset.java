package dev.tributary.lineage;

import java.util.List;

/**
 * A table, a file or the like, named by OpenLineage's rules so that other tools' names for it are the same. No part
 * holds a secret.
 *
 * @param namespace where it is, such as {@code postgres://host:5432}
 * @param name such as {@code shop.public.orders}; empty for the result of a query
 * @param fields as its owner spells and types them; none if only the data flow knows
 */
public record Dataset(String namespace, String name, List<Field> fields) {
    public record Field(String name, String type) {}
}
