package dev.tributary.component.source;

/**
 * A source of files that finds its columns itself when none are declared. Given {@code sales.parquet}, {@code init} binds
 * {@code <parquet-source path="sales.parquet"/>} if that is one of these, and declares the columns that it gives.
 */
public interface SelfDescribingSource {
    /** False if it gives only text, and takes {@code on-error}. Then {@code init} chooses the types from the values. */
    boolean statesTypes();
}
