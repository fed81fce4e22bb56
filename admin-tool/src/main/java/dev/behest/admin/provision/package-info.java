/**
 * Has Slurm, Spark or Kubernetes start and stop clients. A client is always told where the key file
 * is, and never its content, which would end up in those systems' logs and databases.
 */
@NullMarked
package dev.behest.admin.provision;

import org.jspecify.annotations.NullMarked;
