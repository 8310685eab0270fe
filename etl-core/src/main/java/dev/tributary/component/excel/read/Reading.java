package dev.tributary.component.excel.read;

import dev.tributary.component.source.FileOptions;
import dev.tributary.component.source.SourceColumn;
import dev.tributary.component.source.TableOptions;
import java.util.List;

/** All that a source says about reading its workbooks. {@code columns} are the declared ones, and may be none. */
public record Reading(FileOptions file, SheetOptions sheet, TableOptions table, List<SourceColumn> columns) {}
