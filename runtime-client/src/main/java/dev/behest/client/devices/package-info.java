/**
 * Runs P portions on OpenCL devices, and decides when that pays. Only this package touches JOCL,
 * always from platform threads of its own, because a native call pins a virtual thread.
 */
@NullMarked
package dev.behest.client.devices;

import org.jspecify.annotations.NullMarked;
