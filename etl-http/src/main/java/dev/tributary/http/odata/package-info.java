/** Rows from Dynamics 365 and other OData 4 services. */
@NullMarked
package dev.tributary.http.odata;

import org.jspecify.annotations.NullMarked;
