/**
 * What a source is built from. Its record has {@link SourceColumn}s and the {@link RowChecks}, and perhaps {@link FileOptions}
 * and {@link TableOptions}. Binding makes a {@link SourcePlan}. The operator, which for files comes from {@link
 * SourceFiles} and so honours {@code once}, finds a header with {@link HeaderSearch}, gathers text in {@link TextCells}, converts it with a {@link
 * ColumnReader}, and hands each batch and its {@link Origin} to the {@link SourceOutput}.
 */
@NullMarked
package dev.tributary.component.source;

import org.jspecify.annotations.NullMarked;
