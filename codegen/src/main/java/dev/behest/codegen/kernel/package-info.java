/**
 * Turns the lambda of a P portion into OpenCL C that has Java's meaning. It reads class files and
 * writes text: nothing here runs a job's code or touches a device.
 */
@NullMarked
package dev.behest.codegen.kernel;

import org.jspecify.annotations.NullMarked;
