/** Which types convert to which, and the converting of values. */
@NullMarked
package dev.tributary.data.convert;

import org.jspecify.annotations.NullMarked;
