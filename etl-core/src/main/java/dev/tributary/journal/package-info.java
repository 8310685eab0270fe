/** What a run has done, kept so that a later one can settle its commits and go on from where it stopped. */
@NullMarked
package dev.tributary.journal;

import org.jspecify.annotations.NullMarked;
