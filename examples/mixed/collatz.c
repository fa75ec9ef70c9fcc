/* The native part of the program. It calls back into C# and IL. */

void show_step(int value);     /* Program.ShowStep. */
void add_to_total(int amount); /* In totals.il. */
int collatz(int start);

int total = 1000;

/* Returns the number of steps from start to 1. Each call adds that to total, and 100 besides. */
int collatz(int start)
{
    int steps = 0;

    for (int value = start; value != 1; steps++) {
        value = value % 2 == 0 ? value / 2 : 3 * value + 1;
        show_step(value);
    }
    add_to_total(steps);
    total += 100;
    return steps;
}
