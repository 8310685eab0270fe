package dev.tributary.connection.jdbc;

/** Transactions on Snowflake. */
final class SnowflakeTransactions extends Transactions {
    @Override
    boolean readsPastWriters() {
        return true;
    }
}
