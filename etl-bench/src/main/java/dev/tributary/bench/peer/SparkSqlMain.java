package dev.tributary.bench.peer;

/** Runs each argument as a statement. It finds Spark by name, so that the benchmark builds without it. */
public final class SparkSqlMain {
    private SparkSqlMain() {}

    public static void main(String[] statements) throws ReflectiveOperationException {
        Class<?> type = Class.forName("org.apache.spark.sql.SparkSession");
        Object builder = type.getMethod("builder").invoke(null);
        Object session = builder.getClass().getMethod("getOrCreate").invoke(builder);
        for (String statement : statements) {
            type.getMethod("sql", String.class).invoke(session, statement);
        }
        type.getMethod("stop").invoke(session);
    }
}
