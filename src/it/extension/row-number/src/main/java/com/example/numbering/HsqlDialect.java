package com.example.numbering;

import dev.tributary.data.Type;
import dev.tributary.dialect.Dialect;
import dev.tributary.dialect.Feature;

public class HsqlDialect implements Dialect {
    @Override
    public String name() {
        return "hsqldb";
    }

    @Override
    public void describe(Rules rules) {
        rules.onConnect("SET TIME ZONE INTERVAL '+00:00' HOUR TO MINUTE");
        rules.features(Feature.UUID_OBJECTS, Feature.NULLS_FIRST_CLAUSE, Feature.REPLACES_SAVEPOINTS);
        rules.readAs(Type.UUID, "uuid");
        rules.createAs(Type.Kind.UUID, "UUID");
        rules.createAs(Type.Kind.STRING, "LONGVARCHAR");
    }
}
