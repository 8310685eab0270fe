package com.example.spelling;

import java.util.Locale;

/** A library that a script reaches as a dependency of its project. */
public final class Spelling {
    private Spelling() {}

    public static String tidy(String word) {
        return word.strip().toLowerCase(Locale.ROOT);
    }
}
