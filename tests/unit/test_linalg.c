#include "support/check.h"

#include "linalg/factor.h"
#include "linalg/least_squares.h"
#include "stats/random.h"

static ic_matrix random_matrix(int64_t rows, int64_t columns) {
    ic_random random = ic_random_new((uint64_t)rows, (uint64_t)columns);
    double *values = test_array(rows * columns, sizeof *values);
    for (int64_t i = 0; i < rows * columns; i++)
        values[i] = ic_random_normal(&random);
    return ic_rows(values, rows, columns);
}

static void assert_product(ic_matrix a, ic_matrix b, const double *product) {
    for (int64_t r = 0; r < a.rows; r++)
        for (int64_t c = 0; c < b.columns; c++) {
            double sum = 0;
            for (int64_t k = 0; k < a.columns; k++)
                sum += a.values[r * a.row_stride + k * a.column_stride] *
                       b.values[k * b.row_stride + c * b.column_stride];
            assert_near(product[r * b.columns + c], sum, 1e-10);
        }
}

DEFINE_TEST(products_match_the_definition) {
    const int64_t shapes[][3] = {{1, 1, 1},   {7, 3, 17}, {400, 131, 33}, {16, 300, 16},
                                 {9, 5, 270}, {1, 40, 1}, {40, 1, 40}};
    for (int64_t i = 0; i < IC_COUNT(shapes); i++) {
        const ic_matrix a = random_matrix(shapes[i][0], shapes[i][1]);
        const ic_matrix b = ic_transposed(random_matrix(shapes[i][2], shapes[i][1]));
        double *product = test_array(a.rows * b.columns + a.columns * a.columns, 8);
        assert_ok(ic_multiply(context, a, b, product));
        assert_product(a, b, product);
        assert_near(ic_dot(a.values, b.values, a.columns), product[0], 1e-10);
        assert_ok(ic_gram(context, a, product));
        assert_product(ic_transposed(a), a, product);
        const ic_matrix spaced = {a.values, a.rows, a.columns / 2, a.columns, 2};
        assert_ok(ic_gram(context, spaced, product));
        assert_product(ic_transposed(spaced), spaced, product);
    }
}

DEFINE_TEST(a_weighted_gram_matrix_is_that_of_scaled_rows) {
    for (int64_t width = 1; width < 40; width += 7) {
        const ic_matrix a = random_matrix(300, width);
        const ic_matrix weights = random_matrix(1, 300);
        double *scaled = test_array(300 * width, sizeof *scaled);
        double *gram = test_array(width * width, sizeof *gram);
        for (int64_t i = 0; i < 300 * width; i++)
            scaled[i] = weights.values[i / width] * a.values[i];
        assert_ok(ic_weighted_gram(context, a, weights.values, gram));
        assert_product(ic_transposed(a), ic_rows(scaled, 300, width), gram);
    }
}

DEFINE_TEST(factorisations_match_closed_forms) {
    double matrix[] = {2, 1, 1, 2};
    double eigenvalues[2];
    assert_ok(ic_eigen(context, matrix, 2, eigenvalues));
    assert_near(eigenvalues[0], 3, 1e-14);
    assert_near(eigenvalues[1], 1, 1e-14);
    assert_near(matrix[0] * matrix[1], 0.5, 1e-14);

    double covariance[] = {4, 2, 2, 10};
    const double whitener[] = {0.5, 0, -1.0 / 6, 1.0 / 3};
    assert_ok(ic_whitener(context, covariance, 2));
    for (int i = 0; i < 4; i++)
        assert_near(covariance[i], whitener[i], 1e-15);
}

static void assert_eigenvectors(const double *matrix, int64_t size, const double *values,
                                const double *vectors, int64_t count) {
    const double norm = fmax(fabs(values[0]), fabs(values[size - 1]));
    for (int64_t i = 0; i < count; i++) {
        const double *vector = vectors + i * size;
        assert_true(i == 0 || values[i] <= values[i - 1]);
        for (int64_t j = 0; j < count; j++)
            assert_near(ic_dot(vector, vectors + j * size, size), i == j, 1e-12);
        for (int64_t j = 0; j < size; j++)
            assert_near(ic_dot(matrix + j * size, vector, size), values[i] * vector[j],
                        1e-12 * norm);
    }
}

/* All vectors and only the leading ones are found in different ways. */
static void assert_decomposes(const double *matrix, int64_t size) {
    double *vectors = memcpy(test_array(size * size, 8), matrix, (size_t)(size * size) * 8);
    double *values = test_array(size, sizeof *values);
    assert_ok(ic_eigen(context, vectors, size, values));
    assert_eigenvectors(matrix, size, values, vectors, size);
    IC_SCRATCH(context, scratch);
    ic_spectrum spectrum;
    assert_ok(ic_spectrum_new(context, scratch, matrix, size, &spectrum));
    for (int64_t count = size - 1; count > 0 && values[0] > 0; count /= 4) {
        assert_ok(ic_spectrum_vectors(context, &spectrum, count, vectors));
        assert_eigenvectors(matrix, size, values, vectors, count);
    }
}

DEFINE_TEST(eigenvectors_hold_also_for_repeated_and_zero_eigenvalues) {
    const int64_t sizes[] = {1, 2, 3, 5, 9, 14, 20, 33, 54, 90, 91, 120};
    for (int64_t s = 0; s < IC_COUNT(sizes); s++) {
        const int64_t size = sizes[s];
        double *matrix = test_array(size * size, sizeof *matrix);
        assert_decomposes(matrix, size);
        for (int64_t period = 1; period <= size; period += 1 + period / 2) {
            for (int64_t i = 0; i < size * size; i++)
                matrix[i] = i / size % period == i % size % period ? 1e-200 : 0;
            assert_decomposes(matrix, size);
            assert_ok(ic_gram(context, random_matrix(period, size), matrix));
            assert_decomposes(matrix, size);
            for (int64_t i = 0; i < size * size; i++)
                matrix[i] = ldexp(matrix[i], -(int)(i / size + i % size));
            assert_decomposes(matrix, size);
        }
        for (int64_t i = 0; i < size * size; i++)
            matrix[i] = i % (size + 1) == 0 ? (double)(i % 3) : 0;
        assert_decomposes(matrix, size);
    }
}

/* Coupled neighbours on a line, in shuffled order: a sine for each eigenvector. */
DEFINE_TEST(a_chain_has_its_known_spectrum) {
    const int64_t size = 101;
    const double angle = M_PI / (double)(size + 1);
    double *values = test_array(size, sizeof *values);
    double *matrix = test_array(size * size, sizeof *matrix);
    for (int64_t i = 0; i < size * size; i++)
        matrix[i] = llabs(i / size * 37 % size - i % size * 37 % size) == 1;
    assert_ok(ic_eigen(context, matrix, size, values));
    for (int64_t k = 0; k < size; k++) {
        assert_near(values[k], 2 * cos((double)(k + 1) * angle), 1e-14);
        const double length = copysign(sqrt(2 * angle / M_PI), matrix[k * size]);
        for (int64_t i = 0; i < size; i++)
            assert_near(matrix[k * size + i],
                        length * sin((double)((k + 1) * (i * 37 % size + 1)) * angle), 1e-12);
    }
}

/* Wilkinson's matrix has pairs of eigenvalues that agree to 14 digits; here copies barely touch. */
DEFINE_TEST(close_eigenvalues_keep_their_vectors_apart) {
    const int64_t size = 84;
    const double glues[] = {1e-4, 1e-12, 1e-30, 1e-160};
    for (int64_t g = 0; g < IC_COUNT(glues); g++) {
        double *matrix = test_array(size * size, sizeof *matrix);
        for (int64_t i = 0; i < size; i++) {
            matrix[i * (size + 1)] = (double)llabs(i % 21 - 10);
            if (i > 0)
                matrix[i * (size + 1) - 1] = matrix[i * (size + 1) - size] = i % 21 ? 1 : glues[g];
        }
        assert_decomposes(matrix, size);
    }
}

/* Given the one before, each value of an AR(1) process is independent of the earlier ones. */
DEFINE_TEST(a_large_whitener_matches_a_closed_form) {
    const int64_t size = 530;
    const double memory = 0.999;
    const double gain = 1 / sqrt(1 - memory * memory);
    double *matrix = test_array(size * size, sizeof *matrix);
    for (int64_t i = 0; i < size * size; i++)
        matrix[i] = pow(memory, (double)llabs(i / size - i % size));
    assert_ok(ic_whitener(context, matrix, size));
    assert_near(matrix[0], 1, 1e-14);
    for (int64_t i = 1; i < size * size; i++) {
        const int64_t lag = i / size - i % size;
        assert_near(matrix[i], lag == 0 ? gain : lag == 1 ? -memory * gain : 0, 1e-9);
    }
}

/* The matrix is L L', where each column of L is 2, -1, 0.5 from the diagonal down. */
DEFINE_TEST(a_band_matrix_has_its_known_solution_and_determinant) {
    const double column[] = {2, -1, 0.5};
    for (int64_t size = 1; size < 100000; size = 6 * size - 4) {
        double *band = test_array(3 * size, sizeof *band);
        double *b = test_array(size, sizeof *b);
        for (int64_t k = 0; k < size; k++)
            for (int64_t i = 0; i < ic_min(3, size - k); i++)
                for (int64_t j = 0; j < ic_min(3, size - k); j++) {
                    b[k + i] += column[i] * column[j] * sin((double)(k + j));
                    if (j >= i)
                        band[3 * (k + i) + j - i] += column[i] * column[j];
                }
        double log_determinant = 0;
        assert_ok(ic_banded_solve(context, band, size, 3, b, &log_determinant));
        assert_close(log_determinant, (double)size * log(4), 1e-11);
        for (int64_t k = 0; k < size; k++)
            assert_near(b[k], sin((double)k), 1e-14);
    }
    assert_fails(
        ic_banded_solve(context, (double[]){1, 2, 1, 0}, 2, 2, (double[]){1, 1}, &(double){0}),
        INFOCAP_ERROR_NUMERIC, "singular");
}

DEFINE_TEST(least_squares_in_blocks_matches_a_closed_form) {
    const int64_t rows = 100000;
    double *design = test_array(3 * rows, sizeof *design);
    double *response = test_array(rows, sizeof *response);
    double *weights = test_array(rows, sizeof *weights);
    for (int64_t i = 0; i < rows; i++) {
        design[3 * i] = 1;
        design[3 * i + 1] = design[3 * i + 2] = i < rows / 2 ? -1 : 1;
        response[i] = 3 + 2 * design[3 * i + 1] + (i % 2 ? 0.5 : -0.5);
        weights[i] = 4;
    }
    ic_solution fit;
    assert_ok(
        ic_least_squares(context, (ic_matrix){design, rows, 2, 3, 1}, response, weights, &fit));
    assert_near(fit.coefficients[0], 3, 1e-11);
    assert_near(fit.coefficients[1], 2, 1e-11);
    assert_near(fit.rss, (double)rows, 1e-6);
    assert_near(fit.condition, 1, 1e-11);
    const double slope[] = {0, 1};
    assert_near(ic_solution_covariance(&fit, slope, slope), 0.25 / (double)rows, 1e-17);
    assert_ok(ic_least_squares(context, ic_rows(design, rows, 3), response, NULL, &fit));
    assert_int_equal(fit.rank, 2);
}

DEFINE_TEST(large_problems_look_for_a_cancel_throughout) {
    const int64_t size = 600;
    IC_SCRATCH(context, scratch);
    double *matrix = test_array(size * size, sizeof *matrix);
    const int64_t *looks = count_looks(0);
    assert_ok(ic_gram(context, random_matrix(64, size), matrix));
    assert_true(*looks >= 5);
    for (int64_t i = 0; i < size; i++)
        matrix[i * (size + 1)] += (double)i + 1;
    ic_spectrum spectrum;
    count_looks(0);
    assert_ok(ic_spectrum_new(context, scratch, matrix, size, &spectrum));
    assert_true(*looks >= 3);
    count_looks(0);
    assert_ok(ic_whitener(context, matrix, size));
    assert_true(*looks >= 20);
    count_looks(2);
    assert_fails(ic_spectrum_vectors(context, &spectrum, 32, matrix), INFOCAP_ERROR_CANCELLED, "");
    count_looks(3);
    const ic_matrix design = random_matrix(100000, 3);
    ic_solution fit;
    assert_fails(ic_least_squares(context, design, design.values, NULL, &fit),
                 INFOCAP_ERROR_CANCELLED, "");
}

DEFINE_TEST(lapack_never_sees_infinity) {
    double matrix[] = {INFINITY, 1, 1, 2};
    double eigenvalues[2];
    assert_fails(ic_eigen(context, matrix, 2, eigenvalues), INFOCAP_ERROR_NUMERIC, "overflow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(products_match_the_definition),
        TEST(a_weighted_gram_matrix_is_that_of_scaled_rows),
        TEST(factorisations_match_closed_forms),
        TEST(eigenvectors_hold_also_for_repeated_and_zero_eigenvalues),
        TEST(a_chain_has_its_known_spectrum),
        TEST(close_eigenvalues_keep_their_vectors_apart),
        TEST(a_large_whitener_matches_a_closed_form),
        TEST(a_band_matrix_has_its_known_solution_and_determinant),
        TEST(least_squares_in_blocks_matches_a_closed_form),
        TEST(large_problems_look_for_a_cancel_throughout),
        TEST(lapack_never_sees_infinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
