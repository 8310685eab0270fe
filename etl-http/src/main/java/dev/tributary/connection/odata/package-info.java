/** Requests to Dynamics 365 and other OData 4 services: signing in, waiting when told to, and trying again. */
@NullMarked
package dev.tributary.connection.odata;

import org.jspecify.annotations.NullMarked;
