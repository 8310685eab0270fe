package dev.tributary.connection.jdbc;

/**
 * How to ask a server who waits for whom.
 *
 * @param self gives the asking session's id, and something that tells its server from others
 * @param blockers gives the ids of the sessions that the one whose id is bound waits for
 */
record LockQueries(String self, String blockers) {}
