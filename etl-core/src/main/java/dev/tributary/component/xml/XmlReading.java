package dev.tributary.component.xml;

import dev.tributary.component.source.ColumnReader;

/** A file, and what is taken from it. {@code keepsMarkup} is for a source that redirects its bad rows. */
record XmlReading(XmlFile file, PathTree tree, ColumnReader columns, boolean keepsMarkup) {}
