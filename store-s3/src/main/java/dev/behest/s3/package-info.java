/** A data store in a bucket of Amazon S3, or of any service that speaks its protocol. */
@NullMarked
package dev.behest.s3;

import org.jspecify.annotations.NullMarked;
